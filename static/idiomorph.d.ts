// The part of idiomorph that the pages use. Its script defines this global.
declare const Idiomorph: {
  morph(
    old: Element,
    html: string,
    options: {
      morphStyle: "innerHTML" | "outerHTML";
      callbacks: {
        beforeNodeMorphed(old: Node, next: Node): boolean;
        beforeAttributeUpdated(name: string): boolean;
      };
    },
  ): void;
};
