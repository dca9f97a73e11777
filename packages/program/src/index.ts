export { readKeyPair, reloadCertificates } from './certificates.ts';
export { type BindAddress, listen } from './listen.ts';
export { createLogger, type Logger } from './logger.ts';
export { runAndExit, stopSignal } from './process.ts';
export { serveStatus } from './status-server.ts';
