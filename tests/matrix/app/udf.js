export default (part) => `${part.count()} ${globalThis.isCallingThread ? 'here' : 'in a worker'}`;
