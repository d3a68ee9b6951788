const number = (name, fallback) => Number(process.env[name] ?? fallback);

export const config = {
  port: number("PORT", 8080),
  slugLength: number("SLUG_LENGTH", 6),
};
