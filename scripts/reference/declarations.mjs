// What the built package exports, with its JSDoc, as the compiler sees it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SyntaxKind } from 'typescript/ast';
import { API, ModuleKind, SymbolFlags } from 'typescript/sync';
import { root } from '../toolchain.mjs';

export const KINDS = ['Class', 'Function', 'Variable', 'Interface', 'TypeAlias'];
const HIDDEN = /^(private |protected |name:)/;
/** A program only passes these on, or uses them as the language says. */
const OPAQUE = [
  'Aggregate',
  'Descending',
  'PostgresPool',
  'SqliteConnection',
  'StreamIterator',
  'AsyncStreamIterator',
];

const nodesOf = (symbol) => symbol.declarations.map((handle) => handle.resolve());

/** A variable's comment belongs to its statement. */
const commentOf = (node) =>
  (node.kind === SyntaxKind.VariableDeclaration ? node.parent.parent : node).jsDoc?.at(-1)?.getText();

function documentationOf(nodes) {
  const comment = nodes.map(commentOf).find(Boolean) ?? '';
  const [text, example] = comment
    .slice('/**'.length, -'*/'.length)
    .replace(/^ *\* ?/gm, '')
    .split('@example\n');
  return { text: text.trim(), example: example?.trim() };
}

function memberOf(symbol, owner, isStatic) {
  const nodes = nodesOf(symbol);
  return {
    name: nodes[0].name.getText(),
    isStatic,
    isCallable: isStatic || (symbol.flags & SymbolFlags.Method) !== 0,
    isInherited: nodes[0].parent.name?.getText() !== owner,
    declarations: nodes.map((node) => node.getText()),
    ...documentationOf(nodes),
  };
}

/** Members that come from the platform's types, such as those of `Error`, are not the package's to describe. */
const isPublic = (symbol) =>
  nodesOf(symbol).some(
    (node) => node.getSourceFile().fileName.includes('/pkg/types/') && !HIDDEN.test(node.getText()),
  );

function membersOf(checker, symbol) {
  const listed = (type, isStatic) =>
    checker
      .getPropertiesOfType(type)
      .filter(isPublic)
      .map((member) => memberOf(member, symbol.name, isStatic));
  const has = (flags) => (symbol.flags & flags) !== 0;
  return [
    ...(has(SymbolFlags.Class | SymbolFlags.Variable) ? listed(checker.getTypeOfSymbol(symbol), true) : []),
    ...(has(SymbolFlags.Class | SymbolFlags.Interface)
      ? listed(checker.getDeclaredTypeOfSymbol(symbol), false)
      : []),
  ];
}

function exportOf(checker, alias) {
  const symbol = alias.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
  const nodes = nodesOf(symbol);
  return {
    name: alias.name,
    kind: KINDS.find((kind) => symbol.flags & SymbolFlags[kind]),
    declarations: nodes.map((node) => node.getText()),
    members: OPAQUE.includes(alias.name) ? [] : membersOf(checker, symbol),
    ...documentationOf(nodes),
  };
}

/** `{ specifier, exports }` for each entry point of package.json. */
export function readEntryPoints() {
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const entries = Object.entries(manifest.exports)
    .filter(([, { types }]) => types !== undefined)
    .map(([path, { types }]) => [manifest.name + path.slice(1), join(root, types.default)]);
  const api = new API({ cwd: root });
  try {
    const files = entries.map(([, file]) => file);
    const program = api.createProgram(files, { module: ModuleKind.NodeNext, types: [] });
    const { checker } = program.getProject();
    return entries.map(([specifier, file]) => ({
      specifier,
      exports: checker
        .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
        .map((alias) => exportOf(checker, alias)),
    }));
  } finally {
    api.close();
  }
}
