import { PACKAGE_DIRECTORY } from '../../harness/results.mjs';

export const millraceImports = (...ioNames) =>
  `import { AsyncStream, Stream, Target, agg, col, configure } from '${PACKAGE_DIRECTORY}/index.js';
import { ${ioNames.join(', ')} } from '${PACKAGE_DIRECTORY}/io.js';`;
