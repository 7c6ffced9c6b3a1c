import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { noNewBuiltIns } from './scripts/new-built-ins.js';

export default defineConfig(
  globalIgnores(['dist', '.generated', 'test-results']),
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  {
    languageOptions: { globals: globals.node, parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['src/engine/**'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'crypto', 'document', 'performance', 'process', 'window'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  {
    // All that a player's browser runs.
    files: ['src/{client,embed,apps/lobby,engine,odds,config,protocol,fairness,locale,validation}/**'],
    plugins: { browsers: { rules: { 'no-new-built-ins': noNewBuiltIns } } },
    rules: { 'browsers/no-new-built-ins': 'error' },
  },
  {
    files: ['test/**', '*.js'],
    extends: [ts.configs.disableTypeChecked],
    languageOptions: { globals: globals.browser },
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  { files: ['scripts/*.js'], rules: { '@typescript-eslint/explicit-function-return-type': 'off' } },
);
