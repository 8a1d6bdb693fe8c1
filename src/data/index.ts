export * from './files';
export * from './mdsl';
export * from './behavior3';
export * from './input';
