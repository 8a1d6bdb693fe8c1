import inspectorCss from '../../inspector/inspector.css?inline';
import css from './live.css?inline';

export { Attachment } from './attachment';
export { GameButton } from './game-button';
export { GamePanel } from './game-panel';
export { LiveCanvas } from './live-canvas';
export { liveActions } from './live-keys';

/** The inspector's rules are nested, to keep them off the editor. */
export const liveCss = `.game-panel{${inspectorCss}}${css}`;
