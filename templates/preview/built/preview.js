"use strict";(()=>{function a(e,t,...o){let n=document.createElement(e);return t&&(n.className=t),n.append(...o),n}var L=e=>e.split(/`([^`]+)`/).map((t,o)=>o%2?a("code","",t):t);function O({severity:e,file:t,line:o,column:n,message:r,hint:s,quote:i}){let l=a("li",e,a("p","place",`${e} · ${t}:${o}:${n}`));return l.append(a("p","message",...L(r))),i&&l.append(a("pre","",i[0],a("mark","",i[1]),i[2])),s&&l.append(a("p","hint",...L(s))),l}var M=`
:host {
  all: initial;
  color-scheme: light dark;
  font: 16px/1.5 system-ui, sans-serif;
  --paper: light-dark(#fffdf9, #24211e);
  --ink: light-dark(#26221d, #eee8df);
  --faint: light-dark(#625a50, #b9b0a3);
  --rule: light-dark(#d5cdc0, #575047);
  --well: light-dark(#f3eee5, #171513);
}
@media print { :host { display: none; } }
.error { --tone: light-dark(#b3261e, #ff9d94); }
.warning { --tone: light-dark(#7d5400, #f0c060); }
[hidden] { display: none; }
aside { position: fixed; z-index: 2147483647; left: 8px; bottom: 8px; display: flex; gap: 6px; }
a, button {
  padding: 4px 12px; border: 1px solid var(--tone, var(--rule)); border-radius: 16px;
  background: var(--paper); color: var(--tone, var(--ink)); font: 13px/18px system-ui, sans-serif;
  text-decoration: none; cursor: pointer;
}
button:disabled { cursor: default; }
dialog {
  box-sizing: border-box; width: 760px; max-width: calc(100vw - 16px); max-height: 84vh; margin-top: 8vh;
  padding: 20px clamp(12px, 4vw, 28px); border: 1px solid var(--rule); border-radius: 10px;
  background: var(--paper); color: var(--ink); overscroll-behavior: contain; overflow-wrap: anywhere;
}
dialog::backdrop { background: #0008; }
.top { display: flex; align-items: center; justify-content: space-between; gap: 12px; }
h2, p, ol, pre { margin: 0; }
h2 { font-size: 20px; }
ol { padding: 0; list-style: none; }
li { display: grid; gap: 6px; margin-top: 20px; padding-left: 14px; border-left: 3px solid var(--tone); }
code, pre, .place { font: 14px/1.5 ui-monospace, monospace; }
code { padding: 1px 4px; border-radius: 4px; background: var(--well); }
pre { padding: 8px 10px; border-radius: 6px; background: var(--well); white-space: pre-wrap; }
mark { background: none; color: var(--tone); font-weight: bold; text-decoration: underline wavy; }
.place { color: var(--tone); }
.note, .hint { color: var(--faint); }
`;var j=100,v=class{#e;#t=a("button","");#o=a("h2","");#r;#s=a("ol","");#n;#i="";constructor(t,o){this.#e=t,this.#r=a("p","note",o?t.kept:t.none_yet);let n=a("button","",t.close);this.#n=a("dialog","",a("div","top",this.#o,n),this.#r,this.#s),this.#o.id="title",this.#n.setAttribute("aria-labelledby","title"),n.onclick=()=>this.#n.close(),this.#t.onclick=()=>this.#n.showModal(),this.#t.hidden=!0;let r=Object.assign(a("a","",t.editor),{href:"/_tabiya/editor/",target:"tabiya-editor"}),s=a("aside","",this.#t,r);s.ariaLabel="Tabiya";let i=document.createElement("tabiya-preview");i.attachShadow({mode:"open"}).append(a("style","",M),s,this.#n),document.body.append(i)}show(t){let o=JSON.stringify(t);if(o===this.#i)return;this.#i=o;let n=t.filter(({severity:i})=>i==="error"),r=t.filter(({severity:i})=>i==="warning"),s=[C(this.#e.errors,n.length),C(this.#e.warnings,r.length)];this.#o.textContent=s.filter(Boolean).join(", "),this.#a(this.#o.textContent,n.length>0?"error":"warning"),this.#r.hidden=n.length===0,this.#s.replaceChildren(...[...n,...r].slice(0,j).map(O)),n.length>0?this.#n.showModal():this.#n.close()}showStopped(){this.#i="",this.#a(this.#e.stopped,"")}#a(t,o){Object.assign(this.#t,{textContent:t,className:o,hidden:!t,disabled:!o})}},C=(e,t)=>t===0?"":(e.split("|").at(t===1?0:-1)??"").replace("{n}",`${t}`);var P="tabiya:blocks";var f="[data-tabiya], .set",N=`:is(script, noscript, button, form, .stage):not(:is(${f}) *)`,A=`body script:not(:is(${f}) *), head script[src]:not([src*="tabiya/"])`,I=e=>e instanceof Element&&e.matches(`${f}, ${N}`),$=e=>e instanceof Element&&(e.matches(N)||e.querySelector(N)!==null),q=(e,t)=>e instanceof Element&&e.cloneNode().isEqualNode(t.cloneNode());function E(e,t){let n=(I(e)?[]:[...t.childNodes]).map((r,s)=>E(e.childNodes[s],r));return{written:e,live:t,children:n}}function H(e,t,o){let[n,r]=[e.children,[...t.childNodes]];o.push(()=>Object.assign(e,{written:t}));let s=d=>n.at(d)?.written.isEqualNode(r.at(d)??null)??!1,i=Math.min(n.length,r.length),[l,c]=[0,0];for(;l<i&&s(l);)l++;for(;l+c<i&&s(-1-c);)c++;let g=(d,u,h)=>d.some(({written:p})=>$(p))||u.some($)||[...d,...h?[h]:[]].some(({live:p})=>p.parentNode!==e.live)?!1:(o.push(()=>{let p=u.map(m=>E(m,document.importNode(m,!0)));for(let{live:m}of p)e.live.insertBefore(m,h?.live??null);for(let{live:m}of d)e.live.removeChild(m);n.splice((h?n.indexOf(h):n.length)-d.length,d.length,...p)}),!0);return n.length!==r.length?g(n.slice(l,n.length-c),r.slice(l,r.length-c),n[n.length-c]):n.every((d,u)=>{let h=r[u];return u<l||u>=n.length-c||s(u)?!0:q(d.written,h)&&!I(h)?H(d,h,o):g([d],[h],n[u+1])})}var w=class{#e=document.implementation.createHTMLDocument().importNode(document.documentElement,!0);#t=E(this.#e.querySelector("body"),document.body);patch(t){let o=new DOMParser().parseFromString(t,"text/html");o.querySelector("script[data-build]")?.remove();let n=[];if(!(!o.querySelector(A)&&D(o.documentElement)===D(this.#e)&&q(this.#t.written,o.body)&&H(this.#t,o.body,n)))return!1;let s=new Set(document.querySelectorAll(f));for(let c of n)c();document.title=o.title;let i=!dispatchEvent(new Event(P,{cancelable:!0})),l=o.querySelector('script[src*="tabiya.js"]')!==null;return i||!l||[...document.querySelectorAll(f)].every(c=>s.has(c))}};function D(e){let t=[...e.querySelectorAll("head > :not(title, meta)")].map(o=>o.outerHTML);return JSON.stringify([e.lang,{...e.dataset},t])}var T="tabiya-preview-place";function y(){sessionStorage.setItem(T,JSON.stringify([location.href,scrollX,scrollY])),location.reload()}function _(){let[e,t,o]=JSON.parse(sessionStorage.getItem(T)??"[]");if(sessionStorage.removeItem(T),e!==location.href)return;let n=()=>scrollTo({left:t,top:o,behavior:"instant"});n(),addEventListener("load",n)}function B(e){let{origin:t,pathname:o}=new URL(e);return t!==location.origin?"":o.replace(/(%[0-9a-f]{2})+/gi,r=>new URLSearchParams(`a=${r}`).get("a")??"").replace(/\/$/,"/index.html").slice(1)}function J(e){let{build:t="0",status:o,words:n="{}"}=e.dataset;e.remove();let r=new w,s=new v(JSON.parse(n),o!=="500"),i=Number(t),{version:l}=e.dataset,c,g=Promise.resolve();async function d(p){if(p.delete(B(location.href)),performance.getEntriesByType("resource").map(({name:S})=>B(S)).some(S=>p.has(S)))return y();let b=await fetch(location.href),x=await b.text(),k=x.slice(x.lastIndexOf("<script")).match(/data-version="(\w+)"/)?.[1];k!==l&&(l=k,(o!=="200"||!b.ok||!r.patch(x))&&y())}function u({build:p,changed:m,diagnostics:b}){p>i&&(g=g.then(()=>d(new Set(m))).catch(y)),i=p,s.show(b)}function h(){c?.close(),!document.hidden&&(c=new EventSource(`/_tabiya/builds?after=${i}`),c.onmessage=({data:p})=>u(JSON.parse(p)),c.onerror=()=>s.showStopped())}performance.setResourceTimingBufferSize(1e4),document.addEventListener("visibilitychange",h),addEventListener("pagehide",()=>c?.close()),_(),h()}document.currentScript&&document.body&&window===top&&J(document.currentScript);})();
