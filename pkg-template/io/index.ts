export { ParseError } from '../index.js';
