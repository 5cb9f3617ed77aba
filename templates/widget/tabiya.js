import"./rules-shared.js";
