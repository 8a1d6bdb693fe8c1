import { runInThisContext } from 'node:vm';
import { Action } from 'ticktree';
import { checkpoint, checksum } from 'ticktree/rollback';
import { expect, it } from 'vitest';
import { withTask } from '../rollback/support';

/** From text, so that no compiler changes what the class looks like. */
const classOf = (members, Base = Action) =>
  runInThisContext(`(Base)=>class extends Base{static meta={type:'dig'};${members};onUpdate(){return 'running'}}`)(
    Base,
  );

const LOOKS = [checkpoint, checksum, (manager) => manager.snapshot()];
const SAVES_ITSELF = '#a=0;onSave(){return this.#a}onRestore(a){this.#a=a}';

it.each([
  ['has one', classOf('#depth=0;dig(){this.#depth++}')],
  ['has one without a value', classOf('#depth;dig(){this.#depth=1}')],
  ['has one after a template with slashes', classOf('url=`http://${1}`;#depth=0;dig(){this.#depth++}')],
  ['has one between apostrophes', classOf("a=`it's`;#depth=0;b=`it's`;dig(){this.#depth++}")],
  ['inherits one', classOf('', classOf('#depth=0;dig(){this.#depth++}'))],
  ["has one that its parent's onSave cannot read", classOf('#depth=0;dig(){this.#depth++}', classOf(SAVES_ITSELF))],
])('a class that %s is refused before it has run', (_, Class) => {
  const { manager } = withTask(Class);
  for (const look of LOOKS) expect(() => look(manager)).toThrow('T > dig has the private field #depth');
});

it.each([
  ['private methods', classOf('#a(){}async #b(){}get #c(){return 1}use(){this.#a();this.#b();return this.#c}')],
  ['a private arrow method', classOf('#a=(x)=>x;use(){this.#a()}')],
  ['a private static', classOf('static #a=0;static use(){return this.#a}')],
  ['text that looks like one', classOf('a="#b;this.#b";c=`#d;this.#d`;/* #e;this.#e */')],
  ['onSave', classOf(SAVES_ITSELF)],
  ['onSave in its parent', classOf('', classOf(SAVES_ITSELF))],
  ['onSave as an arrow method', classOf('#a=0;onSave=()=>this.#a;onRestore=(a)=>{this.#a=a}')],
])('a class with %s is accepted', (_, Class) => {
  const { manager } = withTask(Class);
  for (const look of LOOKS) expect(() => look(manager)).not.toThrow();
});
