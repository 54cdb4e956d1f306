/**
 * The build puts this in place of the SDK's own runtime module, whose JSON Schema compiler is a third of the SDK. It
 * would only check the answer to a form, and of that answer we read one boolean.
 */
export { default as process } from "node:process";

export class DefaultJsonSchemaValidator {
  getValidator() {
    return (data: unknown) => ({ valid: true, data });
  }
}
