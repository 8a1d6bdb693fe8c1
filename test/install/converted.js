import { readFileSync } from 'node:fs';
import { loadTree } from 'ticktree/data';
import { testTree } from 'ticktree/testing';

const wolf = {
  meals: 0,
  IsHungry: () => true,
  Eat() {
    this.meals++;
    return 'success';
  },
};
console.log(testTree(loadTree(readFileSync('wolf.json')), { agent: wolf }).tick(), wolf.meals);
