// A manifest cannot name a module as a content script.
import(chrome.runtime.getURL("content/main.js"));
