import { useEffect, useRef } from "preact/hooks";
import { type Art, loadAvatars } from "../../data/art.ts";
import { avatars, layersOf, outfitOf } from "../../data/looks.ts";
import { blankCanvas, tint } from "../canvas.ts";

interface Props {
  look?: string;
  player?: number;
  /** A row of the sheets; 0 faces the viewer. */
  direction?: number;
  class: "face" | "figure";
}

const { width, height } = avatars.frame;

export function Portrait({ look, player, direction = 0, class: kind }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const draw = (art: Art) => {
      const context = canvas.current?.getContext("2d");
      context?.clearRect(0, 0, width, height);
      for (const { file, colour } of layersOf(outfitOf(look, player))) {
        const sheet = art.get(file);
        if (sheet) context?.drawImage(tinted(sheet, direction, colour), 0, 0);
      }
    };
    // Without the art there is no portrait, and entering says why.
    loadAvatars().then(draw, () => {});
  }, [look, player, direction]);
  return (
    <canvas ref={canvas} class={kind} width={width} height={kind === "face" ? width : height} />
  );
}

function tinted(sheet: HTMLImageElement, row: number, colour: string): HTMLCanvasElement {
  const context = blankCanvas(width, height);
  context.drawImage(sheet, 0, -row * height);
  tint(context, Number.parseInt(colour.slice(1), 16));
  return context.canvas;
}
