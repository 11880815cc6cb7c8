import { configure } from 'millrace';

configure({ engine: 'auto' });
configure({ engine: 'wasm' });
configure({ engine: 'fused' });

// @ts-expect-error There is no such engine.
configure({ engine: 'turbo' });
