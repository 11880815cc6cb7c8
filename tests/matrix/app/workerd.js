import { everything } from './pipelines.js';

export default {
  async test() {
    console.log(JSON.stringify(await everything({})));
  },
};
