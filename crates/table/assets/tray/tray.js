// The dice tray.

export {};
