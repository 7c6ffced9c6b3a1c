// The build rewrites new syntax for the oldest browsers, but cannot give them a built-in that they lack.
// So this lint rule looks up each one that the page uses in MDN's compatibility data.
import { createRequire } from 'node:module';
import { OLDEST_BROWSERS } from './oldest-browsers.js';

/** @typedef {import('@mdn/browser-compat-data').Identifier} Feature */

/** @type {(id: string) => import('@mdn/browser-compat-data').CompatData} */
const require = createRequire(import.meta.url);
export const features = require('@mdn/browser-compat-data');

const MDN_NAMES = /** @type {const} */ ({ chrome: 'chrome_android', ios: 'safari_ios' });

/**
 * The oldest browsers that lack a feature, such as "chrome 93".
 * @param {Feature | undefined} feature
 */
export function browsersWithout(feature) {
  return /** @type {const} */ (['chrome', 'ios']).flatMap((browser) => {
    const oldest = OLDEST_BROWSERS[browser];
    const statements = [feature?.__compat?.support[MDN_NAMES[browser]] ?? []].flat();
    const supported = statements.some(
      ({ version_added: added, flags, prefix, alternative_name: otherName }) =>
        !(flags ?? prefix ?? otherName) &&
        typeof added === 'string' &&
        added.replace('≤', '').localeCompare(oldest, 'en', { numeric: true }) <= 0,
    );
    return supported || statements.length === 0 ? [] : `${browser} ${oldest}`;
  });
}

/** @param {string} name A global, or a type's name as TypeScript has it. */
function featureNamed(name) {
  const { api, javascript } = features;
  const plain = name.replace(/^Readonly|Constructor$/, '').replace(/^(Ui|I)nt\d+Array$/, 'TypedArray');
  return (
    javascript.builtins?.[plain] ?? api[plain] ?? api.Window?.[plain] ?? javascript.builtins?.Intl?.[plain]
  );
}

/**
 * MDN lists a member under the class that has it, which may be any that the type extends.
 * @param {import('typescript').Type} type
 * @returns {string[]}
 */
function namesOf(type) {
  const parts = type.isUnionOrIntersection() ? type.types : (type.getBaseTypes() ?? []);
  return [type.getSymbol()?.name ?? '', ...parts.flatMap(namesOf)];
}

/** @type {import('@typescript-eslint/utils').TSESLint.RuleModule<'tooNew'>} */
export const noNewBuiltIns = {
  meta: {
    type: 'problem',
    schema: [],
    messages: {
      tooNew: "{{name}} is missing from {{browsers}}. Do without it, or test for it with `'{{name}}' in`.",
    },
  },
  create(context) {
    const services = /** @type {import('@typescript-eslint/utils').ParserServicesWithTypeInformation} */ (
      context.sourceCode.parserServices
    );
    const checker = services.program.getTypeChecker();

    /** @type {(node: import('@typescript-eslint/utils').TSESTree.Node, name: string, feature?: Feature) => void} */
    function check(node, name, feature) {
      const browsers = browsersWithout(feature).join(' and ');
      if (browsers && !context.sourceCode.text.includes(`'${name}' in `))
        context.report({ node, messageId: 'tooNew', data: { name, browsers } });
    }

    return {
      MemberExpression({ object, property, computed }) {
        if (computed || !('name' in property)) return;
        const { name } = property;
        const declaration = services
          .getSymbolAtLocation(property)
          ?.declarations?.find((found) => services.program.isSourceFileDefaultLibrary(found.getSourceFile()));
        if (!declaration) return;
        const owners = [
          ...('name' in object ? [object.name.replace('globalThis', 'Window')] : []),
          ...namesOf(checker.getApparentType(services.getTypeAtLocation(object).getNonNullableType())),
          ...namesOf(checker.getTypeAtLocation(declaration.parent)),
        ].map(featureNamed);
        const found = owners.map((owner) => owner?.[name] ?? owner?.[`${name}_static`]).find(Boolean);
        check(
          property,
          name,
          found ?? (owners.includes(features.api.Window) ? featureNamed(name) : undefined),
        );
      },
      Literal(node) {
        if ('regex' in node && /\(\?<[=!]/.test(node.regex.pattern))
          check(node, 'lookbehind', features.javascript.regular_expressions?.lookbehind_assertion);
      },
      'Program:exit'(program) {
        const scope = context.sourceCode.getScope(program);
        const references = [...scope.through, ...scope.variables.flatMap((variable) => variable.references)];
        for (const { identifier, isValueReference } of references)
          if (isValueReference) check(identifier, identifier.name, featureNamed(identifier.name));
      },
    };
  },
};
