import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const fromRoot = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

interface Manifest {
  name: string;
  exports: Record<string, string | { default: string }>;
  bin?: Record<string, string>;
}

const manifest = JSON.parse(readFileSync(fromRoot("package.json"), "utf8")) as Manifest;

/** The source file that a file in `dist` is built from. */
function sourceOf(built: string): string | undefined {
  if (built.endsWith("/styles.css")) return fromRoot("src/styles/index.css");
  const stem = /dist\/(.+)\.js$/.exec(built)?.[1];
  return [`src/${stem}.ts`, `src/${stem}.tsx`].map(fromRoot).find((path) => existsSync(path));
}

interface PublicFile {
  name: string;
  source: string;
  built: string;
}

/** Each public name with its files. The `exports` of package.json are the one list. */
function publicFiles(): PublicFile[] {
  const languages = readdirSync(fromRoot("src/locales")).flatMap(
    (file) => /^(\w\w)\.ts$/.exec(file)?.[1] ?? [],
  );
  return Object.entries(manifest.exports).flatMap(([subpath, target]) => {
    const pattern = typeof target === "string" ? target : target.default;
    return (subpath.includes("*") ? languages : [""]).flatMap((language) => {
      const name = manifest.name + subpath.slice(1).replace("*", language);
      const built = pattern.replace("*", language);
      const source = sourceOf(built);
      return source ? { name, source, built: fromRoot(built) } : [];
    });
  });
}

/** The custom elements are left out: they are bundled on their own, with React inside. */
export function libraryEntries(): string[] {
  const commands = Object.values(manifest.bin ?? {}).flatMap((built) => sourceOf(built) ?? []);
  const modules = publicFiles().filter(({ name }) => !/\/element|\.css$/.test(name));
  return [...modules.map(({ source }) => source), ...commands];
}

/** Lets stories, tests, the demo and the benchmark import the package by its name. */
export function aliasesTo(files: "source" | "built"): { find: RegExp; replacement: string }[] {
  return publicFiles().map((file) => ({
    find: new RegExp(`^${file.name}$`),
    replacement: file[files],
  }));
}
