import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './styles/theme.css';
import './styles/page.css';
import './styles/controls.css';
import './styles/trace.css';
import './styles/query.css';
import './styles/bars.css';
import { setUpQuery } from './query/section.js';
import { setUpRace } from './race/section.js';
import { setUpTrace } from './trace/section.js';

setUpTrace();
setUpQuery();
setUpRace();
