/* eslint-disable @typescript-eslint/no-require-imports */
const entries = {
  core: require('ticktree'),
  data: require('ticktree/data'),
  debug: require('ticktree/debug'),
  inspector: require('ticktree/inspector'),
  spatial: require('ticktree/spatial'),
  testing: require('ticktree/testing'),
};

import('./scenario.js').then(({ runScenario }) => {
  console.log(runScenario(entries).status, typeof entries.inspector.mountInspector);
});
