export { checkEnvironment } from "./environment/check.js";
export type { Bounds, Environment, EnvironmentFactory, StepResult } from "./environment/environment.js";
export { resolveEnvironment } from "./environment/resolve.js";
export * from "./graph.js";
export type { ModelFactory } from "./network/backend.js";
export { writeReport } from "./report/report.js";
