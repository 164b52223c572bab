import js from '@eslint/js';

export default [
  js.configs.recommended,
  {files: ['harness/report/page/*.js'], languageOptions: {sourceType: 'script'}},
  {
    rules: {
      'no-undef': 'off', // the type checker knows the globals of each environment
      'eqeqeq': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // Names and notes must stay text.
      'no-restricted-properties': ['error', {property: 'innerHTML'}, {property: 'insertAdjacentHTML'}],
    },
  },
];
