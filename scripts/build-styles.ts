import { readFileSync, writeFileSync } from "node:fs";

const read = (name: string): string => readFileSync(`src/styles/${name}`, "utf8");

writeFileSync(
  "dist/styles.css",
  read("index.css").replace(/@import "\.\/(.+)";/g, (_, name: string) => read(name)),
);
// TypeScript checks side-effect imports, so the stylesheet needs a declaration.
writeFileSync("dist/styles.d.ts", "export {};\n");
