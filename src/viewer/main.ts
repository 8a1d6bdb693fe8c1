// The page of `ticktree view`.
import { messageOf } from '../common/text';
import { loadRecording } from '../debug/recording-file/load-recording';
import { mountViewer } from '../inspector/mount-viewer';
import type { ViewerContent } from './content';

const page = document.getElementById('page')!;

async function show(): Promise<void> {
  const response = await fetch('content');
  if (!response.ok) throw new Error(await response.text());
  const content: ViewerContent = await response.json();
  const { title } = content;
  document.title = `${title} · ticktree`;
  if ('error' in content) throw new Error(content.error);
  const subject = 'view' in content ? { view: content.view } : { recording: loadRecording(content.recording) };
  mountViewer(page, subject, { title, docsUrl: new URL('docs/', location.href).href });
}

function showError(error: unknown): void {
  const element = (tag: string, textContent = ''): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent });
  const alert = Object.assign(element('div'), { role: 'alert' });
  alert.append(
    element('h1', 'The file cannot be shown'),
    element('pre', messageOf(error)),
    element('p', 'Put that right, then reload this page.'),
  );
  page.replaceChildren(alert);
}

show().catch(showError);
