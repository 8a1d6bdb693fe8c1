export { importMdsl, type ImportMdslOptions } from './import-mdsl';
