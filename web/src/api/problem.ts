/** A request that failed. The message is a sentence to show. */
export class ApiProblem extends Error {
  /** @param status 0 when no answer came */
  constructor(
    readonly status: number,
    detail: string,
    readonly code?: unknown,
  ) {
    super(detail);
  }

  static unreachable() {
    return new ApiProblem(0, "Wardroom cannot be reached. Check that it is running and that you are online.");
  }

  /** A proxy in front of the gateway answers with a body of its own, which has no detail. */
  static of(status: number, body: unknown) {
    const detail = body instanceof Object && "detail" in body ? body.detail : undefined;
    const code = body instanceof Object && "code" in body ? body.code : undefined;
    return new ApiProblem(
      status,
      typeof detail === "string" ? detail : `The server answered with status ${status}.`,
      code,
    );
  }
}

export const hasStatus = (error: unknown, status: number) => error instanceof ApiProblem && error.status === status;

export const hasCode = (error: unknown, code: string) => error instanceof ApiProblem && error.code === code;

/** Whether the same request may succeed later. */
export const isPassing = (error: unknown) =>
  error instanceof ApiProblem && ([0, 408, 429].includes(error.status) || error.status >= 500);
