// The part of miniquad's gl.js, and of what miniquad exports from wasm, that the page uses.

interface Miniquad extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  resize(width: number, height: number): void;
  focus(hasFocus: boolean): void;
  key_down(key: number, modifiers: number, isRepeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(character: number): void;
  mouse_down(x: number, y: number, button: number): void;
  mouse_up(x: number, y: number, button: number): void;
  mouse_move(x: number, y: number): void;
  touch(phase: number, id: number, x: number, y: number): void;
  allocate_vec_u8(length: number): number;
  on_clipboard_paste(start: number, length: number): void;
}

declare const importObject: { env: WebAssembly.ModuleImports };
declare var wasm_exports: Miniquad;
declare var wasm_memory: WebAssembly.Memory;
declare function into_sapp_keycode(code: string): number;
