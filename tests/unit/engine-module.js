export { initSync } from "../../wasm-widget/pkg/engine.js";
