import { PACKAGE_DIRECTORY } from '../../harness/results.mjs';

export const millraceImports = (...ioNames) =>
  `import { Stream, agg, col, configure } from '${PACKAGE_DIRECTORY}/index.js';
import { ${ioNames.join(', ')} } from '${PACKAGE_DIRECTORY}/io.js';`;
