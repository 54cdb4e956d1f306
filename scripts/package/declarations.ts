/**
 * Writes the library's declarations. Its types are inferred from the actions, whose own declarations would bring along
 * all our internals and their dependencies' types. So each type that mod.ts imports is written out by its shape.
 */
import { writeFileSync } from "node:fs";
import ts from "typescript";

const program = ts.createProgram(["mod.ts"], {
  strict: true,
  noUncheckedIndexedAccess: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.NodeNext,
  allowImportingTsExtensions: true,
  declaration: true,
  emitDeclarationOnly: true,
  noCheck: true,
});
const checker = program.getTypeChecker();
const named = new Map<ts.Type, string>();
const definitions: string[] = [];

function emitted(path: string): string {
  let declarations = "";
  program.emit(program.getSourceFile(path), (_, text) => declarations = text);
  return declarations;
}

function member(property: ts.Symbol): string {
  const about = ts.displayPartsToString(property.getDocumentationComment(checker));
  const optional = property.flags & ts.SymbolFlags.Optional ? "?" : "";
  const type = reference(checker.getTypeOfSymbol(property));
  return `${about && `/** ${about} */\n`}${JSON.stringify(property.name)}${optional}: ${type};\n`;
}

function shapeOf(type: ts.Type): string {
  if (type.flags & ts.TypeFlags.Any) throw new Error("A type of the library is `any`.");
  if (type.isUnion()) {
    return `(${[...new Set(type.types.map(reference))].join(" | ").replace("false | true", "boolean")})`;
  }
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
  const parameters = checker.getTypeArguments(type as ts.TypeReference).map(reference);
  if (checker.isTupleType(type)) return `[${parameters.join(", ")}]`;
  if (checker.isArrayType(type)) return `${type.symbol.name}<${parameters[0]}>`;
  if (type.getCallSignatures().length > 0) throw new Error(`${checker.typeToString(type)} is not plain data.`);
  const keys = checker.getIndexInfosOfType(type).map((one) =>
    `[key: ${reference(one.keyType)}]: ${reference(one.type)};\n`
  );
  return `{\n${[...keys, ...checker.getPropertiesOfType(type).map(member)].join("")}}`;
}

function define(type: ts.Type, name: string): string {
  named.set(type, name);
  definitions.push(`type ${name} = ${shapeOf(type)};`);
  return name;
}

/** An interface keeps its name, which also ends recursion. */
function reference(type: ts.Type): string {
  if (named.has(type)) return named.get(type)!;
  if (!type.isClassOrInterface()) return shapeOf(type);
  const { name } = type.symbol;
  return define(type, [...named.values()].includes(name) ? `${name}${named.size}` : name);
}

const imported = program.getSourceFile("mod.ts")!.statements
  .filter(ts.isImportDeclaration)
  .flatMap(({ importClause }) => (importClause!.namedBindings as ts.NamedImports).elements);
const library = emitted("mod.ts");
const needed = imported.filter(({ name }) => new RegExp(`^import .*\\b${name.text}\\b`, "m").test(library))
  .map(({ name }) =>
    [checker.getDeclaredTypeOfSymbol(checker.getAliasedSymbol(checker.getSymbolAtLocation(name)!)), name.text] as const
  );
for (const [type, name] of needed) named.set(type, name);
for (const [type, name] of needed) define(type, name);

const own = library.replace(/^import .*\n/gm, "").replace("./core/errors.ts", "./errors.cjs");
writeFileSync("dist/mod.d.cts", [own, ...definitions, "export {};\n"].join("\n"));
writeFileSync("dist/errors.d.cts", emitted("core/errors.ts"));
