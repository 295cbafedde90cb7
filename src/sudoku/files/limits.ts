export const MAX_UPLOAD_BYTES = 128 * 1024 * 1024;
export const MAX_NAME_LENGTH = 200;
