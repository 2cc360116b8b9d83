import assert from 'node:assert/strict';
import { test } from 'node:test';
import { share } from './bill.mjs';

test('the shares cover the bill', () => {
  assert.equal(share(1000, 0, 3), 334);
});
