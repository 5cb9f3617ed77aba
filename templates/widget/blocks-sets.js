import{a,b,c}from"./blocks-sets-shared.js";import"./rules-shared.js";export{b as Picker,a as SWITCH_EVENT,c as wake};
