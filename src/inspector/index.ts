import css from '../ui/theme.css?inline';
export const mountInspector =
  (_element: Element, _manager: unknown): (() => void) =>
  () =>
    void css;
