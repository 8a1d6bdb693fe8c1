import type { VNode } from 'preact';

interface SliderProps {
  label: string;
  /** A variable's type, and the ends of its range. */
  range: { readonly type?: string; readonly min?: number; readonly max?: number };
  value: number | undefined;
  onSlide: (value: number) => void;
}

/** Nothing, unless the range has two ends. */
export function Slider({ label, range: { type, min = NaN, max = NaN }, value, onSlide }: SliderProps): VNode | null {
  const span = max - min;
  if (!(span > 0 && span < Infinity)) return null;
  const isWhole = type === 'count';
  // A power of ten, so that the values are round. It gives 100 to 1,000 steps.
  const step = Number(`1e${Math.floor(Math.log10(span)) - 2}`);
  return (
    <input
      type="range"
      class="slider"
      aria-label={`Slider of ${label}`}
      min={isWhole ? Math.ceil(min) : min}
      max={max}
      step={isWhole ? 1 : step}
      value={value ?? min}
      onInput={({ currentTarget }) => onSlide(currentTarget.valueAsNumber)}
    />
  );
}
