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

/** Each public name with its source file. The `exports` of package.json are the one list. */
function publicSources(): [name: string, source: string][] {
  const languages = readdirSync(fromRoot("src/locales")).flatMap(
    (file) => /^(\w\w)\.ts$/.exec(file)?.[1] ?? [],
  );
  return Object.entries(manifest.exports).flatMap(([subpath, target]) => {
    const built = typeof target === "string" ? target : target.default;
    return (subpath.includes("*") ? languages : [""]).flatMap((language): [string, string][] => {
      const source = sourceOf(built.replace("*", language));
      return source ? [[manifest.name + subpath.slice(1).replace("*", language), source]] : [];
    });
  });
}

/** The custom elements are left out: they are bundled on their own, with React inside. */
export function libraryEntries(): string[] {
  const commands = Object.values(manifest.bin ?? {}).flatMap((built) => sourceOf(built) ?? []);
  const modules = publicSources().filter(([name]) => !/\/element|\.css$/.test(name));
  return [...modules.map(([, source]) => source), ...commands];
}

/** Lets stories, tests and the demo import the package by its name, with no build. */
export function sourceAliases(): { find: RegExp; replacement: string }[] {
  return publicSources().map(([name, source]) => ({
    find: new RegExp(`^${name}$`),
    replacement: source,
  }));
}
