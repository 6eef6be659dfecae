import { parseSync, type ESTree, type Plugin } from "vite";

type Node = ESTree.Node;

function childrenOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((value): value is Node => typeof (value as Node | null)?.type === "string")
    .sort((a, b) => a.start - b.start);
}

/** Declarations are hoisted, so the constants that replace them go first. */
function rank(statement: Node): number {
  if (statement.type === "ImportDeclaration" || "directive" in statement) return 0;
  return statement.type === "FunctionDeclaration" ? 1 : 2;
}

/** The same program with each function in parentheses. Methods cannot take them. */
export function withEagerFunctions(code: string): string {
  function print(node: Node, isMethod = false): string {
    const hasMethod =
      node.type === "MethodDefinition" ||
      (node.type === "Property" && (node.method || node.kind !== "init"));
    const isBlock = node.type === "Program" || node.type === "BlockStatement";
    const opening = node.type === "BlockStatement" ? "{" : "";
    let at = node.start + opening.length;
    const pieces: [rank: number, text: string][] = [];
    for (const child of childrenOf(node)) {
      // The key and the value of `{ a }` are the same text.
      if (child.start < at) continue;
      pieces.push([
        isBlock ? rank(child) : 0,
        code.slice(at, child.start) + print(child, hasMethod),
      ]);
      at = child.end;
    }
    pieces.sort(([a], [b]) => a - b);
    const text = opening + pieces.map(([, piece]) => piece).join("") + code.slice(at, node.end);
    if (node.type === "FunctionDeclaration") return `const ${node.id?.name} = (${text});`;
    const isFunction =
      node.type === "FunctionExpression" || node.type === "ArrowFunctionExpression";
    return isFunction && !isMethod ? `(${text})` : text;
  }
  const { program } = parseSync("module.js", code, { preserveParens: false });
  return code.slice(0, program.start) + print(program) + code.slice(program.end);
}

/**
 * A browser compiles a function on the main thread at its first call, which was two fifths of the time
 * to a first card. One in parentheses it compiles in the background, while the script loads.
 */
export function eagerFunctions(files: RegExp): Plugin {
  return {
    name: "eager-functions",
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type === "chunk" && files.test(file.fileName))
          file.code = withEagerFunctions(file.code);
      }
    },
  };
}
