import { getOrMake } from '../../runtime/common/cached';
import type { CoreManager } from '../../runtime/manager/core-manager';
import type { Exposure } from '../../debug/remote/exposure';
import { LINE_EVENT, OFFER_EVENT, type LineMessage } from './link-events';

/** The part of `import.meta.hot` that is used. */
interface ViteSocket {
  send(event: string, data?: LineMessage): void;
  on(event: string, listener: (data: LineMessage) => void): void;
  off(event: string, listener: (data: LineMessage) => void): void;
}

const DISCONNECT_EVENT = 'vite:ws:disconnect';

/** The game's end of the lines to the editor. The inspector's code is not even loaded until an editor asks. */
export class EditorLink {
  private socket: ViteSocket | undefined;
  private readonly lines = new Map<number, Promise<Exposure | undefined>>();

  constructor(private readonly managers: () => readonly CoreManager[]) {}

  /** Every tree's module calls it. Vite drops the listeners of a module that runs again, so the latest one is used. */
  connect(socket: ViteSocket): void {
    const earlier = this.socket;
    earlier?.off(LINE_EVENT, this.hear);
    earlier?.off(DISCONNECT_EVENT, this.endAll);
    this.socket = socket;
    socket.on(LINE_EVENT, this.hear);
    socket.on(DISCONNECT_EVENT, this.endAll);
    if (!earlier) this.offer();
  }

  /** Makes this page or worker the game that the editor shows. */
  offer(): void {
    if (this.managers().length > 0) this.socket?.send(OFFER_EVENT);
  }

  private readonly hear = ({ line, text }: LineMessage): void => {
    if (text === undefined) return this.end(line);
    void getOrMake(this.lines, line, () => this.expose(line)).then((exposure) => exposure?.hear(text));
  };

  /** It ends the pauses and breakpoints of the editors, which cannot do so themselves any longer. */
  private readonly endAll = (): void => {
    for (const line of Array.from(this.lines.keys())) this.end(line);
  };

  private end(line: number): void {
    void this.lines.get(line)?.then((exposure) => exposure?.close('The editor has gone.'));
    this.lines.delete(line);
  }

  private async expose(line: number): Promise<Exposure | undefined> {
    const post = (text?: string): void => void (this.lines.has(line) && this.socket?.send(LINE_EVENT, { line, text }));
    const hangUp = (): void => {
      post();
      this.end(line);
    };
    const loaded = await import('../../debug/remote/exposure').catch((error: unknown) =>
      console.error('[ticktree] The editor cannot attach:', error),
    );
    const newestFirst = this.managers().slice().reverse();
    const manager = newestFirst.find(({ trees }) => trees.length > 0) ?? newestFirst[0];
    if (loaded && manager) return new loaded.Exposure(manager, {}, { post, hangUp });
    return void hangUp();
  }
}
