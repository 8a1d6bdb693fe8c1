export { serveInspector, type InspectorServer, type ServeOptions } from './serve-inspector';
export { watchTrees, type TreeWatcher, type WatchOptions } from './watch-trees';
