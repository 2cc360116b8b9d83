import { Controls } from "./Controls";
import { Jump } from "./Jump";

export const LISTS = { Controls, Jump };
