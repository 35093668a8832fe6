// The reference's entries for what web/library writes in TypeScript, as the compiler sees them.
import { join } from 'node:path';
import ts from 'typescript';
import { root } from '../shell.mjs';
import { blocks, code, listing, table } from './markdown.mjs';

/** The interfaces whose members are on the object that `load` gives. */
const PARTS_OF_LIBRARY = ['Choosing', 'Composites', 'ModelReading', 'TableReading'];

const path = join(root, 'web/library/types.ts');
const program = ts.createProgram([path], {
  strictNullChecks: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
  types: [],
});
const checker = program.getTypeChecker();
const exported = checker
  .getExportsOfModule(
    /** @type {ts.Symbol} */ (
      checker.getSymbolAtLocation(/** @type {ts.Node} */ (program.getSourceFile(path)))
    ),
  )
  .map((each) => (each.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(each) : each));

const doc_of = (/** @type {ts.Symbol} */ symbol) =>
  ts.displayPartsToString(symbol.getDocumentationComment(checker));

const declaration_of = (/** @type {ts.Symbol} */ symbol) =>
  /** @type {ts.Declaration & {type?: ts.TypeNode, parameters?: ts.ParameterDeclaration[]}} */ (
    symbol.declarations?.[0]
  );

/** @param {ts.Symbol} type */
const members_of = (type) =>
  checker
    .getDeclaredTypeOfSymbol(type)
    .getProperties()
    .filter(
      (member) =>
        !/^(#|__@)/.test(member.name) &&
        !(
          ts.getCombinedModifierFlags(declaration_of(member)) &
          ts.ModifierFlags.NonPublicAccessibilityModifier
        ) &&
        !member.getJsDocTags(checker).some(({ name }) => name === 'internal'),
    );

/** As its source spells it, with the parameters of a method. @param {ts.Symbol} member */
function spelling(member) {
  const { type, parameters } = declaration_of(member);
  const optional = member.flags & ts.SymbolFlags.Optional ? '?' : '';
  const call = member.flags & ts.SymbolFlags.Method ? `(${joined(parameters)})` : '';
  const result = type?.getText() ?? checker.typeToString(checker.getTypeOfSymbol(member));
  return code(`${member.name}${optional}${call}: ${result}`);
}

/** @param {readonly ts.Node[]} [parameters] */
const joined = (parameters = []) => parameters.map((each) => each.getText()).join(', ');

/** @param {ts.Symbol} type */
function member_table(type) {
  const patterns = checker
    .getIndexInfosOfType(checker.getDeclaredTypeOfSymbol(type))
    .map(({ declaration }) => [`\`\` ${declaration?.getText().replace(/;$/, '')} \`\``, '']);
  return table(
    ['Member', 'Meaning'],
    [...members_of(type).map((member) => [spelling(member), doc_of(member)]), ...patterns],
  );
}

/** @param {ts.Symbol} member of the library */
function entry_of(member) {
  const { type } = declaration_of(member);
  const own = exported.find(({ name }) => name === member.name);
  if (!own || !type || !ts.isConstructorTypeNode(type))
    return blocks(`### ${member.name}`, spelling(member), doc_of(member));
  const is_method = (/** @type {ts.Symbol} */ each) => each.flags & ts.SymbolFlags.Method;
  return blocks(
    `### ${member.name}`,
    code(`new ${member.name}(${joined(type.parameters)})`),
    doc_of(member),
    listing('Methods', members_of(own).filter(is_method).map(spelling)),
    listing(
      'Attributes',
      members_of(own)
        .filter((each) => !is_method(each))
        .map(spelling),
    ),
  );
}

const offered = exported.filter(({ name }) => PARTS_OF_LIBRARY.includes(name)).flatMap(members_of);
const entries = offered.map((member) => ({ name: member.name, text: entry_of(member) }));
const types = exported.filter(
  ({ name }) => !PARTS_OF_LIBRARY.includes(name) && !offered.some((each) => each.name === name),
);
const is_alias = (/** @type {ts.Symbol} */ type) => type.flags & ts.SymbolFlags.TypeAlias;

export const written_classes = entries.filter(({ name }) => /^[A-Z]/.test(name));
export const written_functions = entries.filter(({ name }) => /^[a-z]/.test(name));
export const written_types = blocks(
  table(
    ['Type', 'Is', 'Meaning'],
    types
      .filter(is_alias)
      .map((type) => [
        code(type.name),
        code(`${declaration_of(type).type?.getText()}`),
        doc_of(type),
      ]),
  ),
  ...types
    .filter((type) => !is_alias(type))
    .map((type) => blocks(`### ${type.name}`, doc_of(type), member_table(type))),
);
