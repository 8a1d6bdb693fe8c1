// The page of `ticktree edit`.
import { mountIsland } from '../ui/mount';
import { showFailure } from '../ui/show-failure';
import canvasCss from './canvas/canvas.css?inline';
import { fileStatusCss } from './files/file-status';
import { Workspace } from './files/workspace';
import { Attachment, liveCss } from './live';
import { Page } from './page/page';
import pageCss from './page/page.css?inline';
import paletteCss from './palette/palette.css?inline';
import { panelsCss } from './panels';
import { simulationCss } from './simulate';
import { variantsCss } from './variants/variant-status';

const page = document.getElementById('page')!;

async function show(): Promise<void> {
  const workspace = await Workspace.connect();
  const island = mountIsland(
    page,
    pageCss + canvasCss + paletteCss + panelsCss + fileStatusCss + simulationCss + variantsCss + liveCss,
  );
  island.draw(
    <Page
      workspace={workspace}
      attachment={new Attachment(workspace)}
      docsUrl={new URL('docs/', location.href).href}
    />,
  );
}

show().catch((error: unknown) => showFailure(page, 'The file cannot be edited', error));
