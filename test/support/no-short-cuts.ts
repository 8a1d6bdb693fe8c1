// Takes the place of the engine's switch, so that every task takes the general path.
export const ShortCuts = { Used: 0 };
