import { Application, Comment, CommentTag, Converter, ReflectionKind } from 'typedoc';
import { MarkdownTheme } from 'typedoc-plugin-markdown';
import { entries } from '../entries.js';

/** What each entry holds, and its page of the manual. */
const ABOUT = {
  ticktree: ['The builder, the manager, trees, variables, events and the base classes of tasks.', 'how-a-tree-runs'],
  core: ['The same engine with only what you import, and the class of each built-in task.', 'core'],
  testing: ['Runs one task or one tree in a unit test.', 'testing'],
  spatial: ['Movement and perception tasks.', 'spatial'],
  data: ['Tree files, the task registry and the importers.', 'tree-files'],
  compiled: ['What the modules of `ticktree compile` import. It is for generated code only.', 'compiling'],
  rollback: ['Checkpoints, rewinding and checksums.', 'rollback'],
  debug: ['Recordings, explanations, warnings and diagrams.', 'debugging'],
  inspector: ['The live panel for web games.', 'inspector'],
  serve: ['Serves the inspector for a game that runs in Node.', 'remote-inspector'],
  vite: ['The Vite plugin for tree files.', 'vite'],
  hot: ['Keeps a running game on the newest tree files, under the Vite plugin.', 'vite'],
};

const OPTIONS = {
  plugin: ['typedoc-plugin-markdown', 'typedoc-plugin-missing-exports'],
  entryPoints: entries.map(({ files }) => files.import.types),
  tsconfig: 'scripts/api/tsconfig.json',
  name: 'API reference',
  readme: 'scripts/api/introduction.md',
  mergeReadme: true,
  router: 'module',
  theme: 'compact',
  logLevel: 'Warn',
  skipErrorChecking: true,
  disableSources: true,
  excludeExternals: true,
  placeInternalsInOwningModule: true,
  groupOrder: ['Classes', 'Functions', 'Variables', 'Constructors', 'Properties', 'Accessors', '*', 'Not exported'],
  sort: ['alphabetical'],
  useFirstParagraphOfCommentAsSummary: true,
  indexFormat: 'table',
  expandObjects: true,
  expandParameters: true,
  parametersFormat: 'none',
  // TypeDoc numbers headings of the same name differently from GitHub, so its links need anchors of their own.
  useHTMLAnchors: true,
  anchorPrefix: 'api-',
  hideBreadcrumbs: true,
  hidePageHeader: true,
};

/** Leaves out the sections that only repeat a signature, and the heading above each overload. */
class CompactTheme extends MarkdownTheme {
  getRenderContext(page) {
    const context = super.getRenderContext(page);
    const { partials } = context;
    partials.signatureReturns = partials.inheritance = () => '';
    partials.signatures = (model, options) =>
      model.signatures.map((one) => partials.signature(one, options)).join('\n\n');
    return context;
  }
}

/** Has TypeDoc write a page for each entry, and an index. Returns whether it had nothing to warn of. */
export async function writeReference(folder) {
  const app = await Application.bootstrapWithPlugins({ ...OPTIONS, out: folder }, []);
  app.renderer.defineTheme('compact', CompactTheme);
  const exported = new Set();
  // Between these two listeners, typedoc-plugin-missing-exports adds what is mentioned but not exported.
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => describeEntries(project, exported), Infinity);
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => tidy(project, exported), -Infinity);
  await app.generateOutputs(await app.convert());
  return !app.logger.hasErrors() && !app.logger.hasWarnings();
}

const textOf = (text) => [{ kind: 'text', text }];

/** Names and introduces each entry's page, and adds its items to `exported`. */
function describeEntries(project, exported) {
  for (const module of project.children) {
    const { name, specifier } = entries.find(({ files }) => files.import.types.endsWith(`/${module.name}.d.ts`));
    const [about, guide] = ABOUT[name];
    module.name = name;
    module.comment = new Comment(
      textOf(`${about}\n\nImport from \`${specifier}\`. See also [the manual](../${guide}.md).`),
    );
    for (const item of module.children) exported.add(item);
  }
}

/** Removes what is of no use to a reader, and groups the rest of what is not exported under one heading. */
function tidy(project, exported) {
  for (const item of project.children.flatMap((module) => module.children)) {
    const isExported = exported.has(item);
    // `TreeBuilder` lists the methods of its base classes as its own. Accessors get here through `keyof Task`.
    if (!isExported && (item.name.endsWith('Builder') || item.kindOf(ReflectionKind.Accessor))) {
      project.removeReflection(item);
      continue;
    }
    for (const member of item.children?.slice() ?? [])
      if (!isListed(member, item, isExported)) project.removeReflection(member);
    if (!isExported) (item.comment ??= new Comment()).blockTags.push(new CommentTag('@group', textOf('Not exported')));
  }
}

function isListed(member, item, isExported) {
  if (member.name.startsWith('~')) return false;
  if (item.name === 'TreeBuilder' || /^(\w*Param|TaskRef)$/.test(member.type?.name)) return true;
  // A task class that is not exported is here only for its params, which are a builder method's options.
  return !member.flags.isInherited && (isExported || !item.kindOf(ReflectionKind.Class));
}
