/** Converts between places on the canvas and squares. */
import { type Camera, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { BoardState, Square } from "../board/state.ts";
import type { Chessmen } from "./chessmen.ts";
import { centreOf, SQUARES, squareUnder } from "./dimensions.ts";
import { bodyOrGround } from "./meaning.ts";

const PLAYING_SURFACE = new Plane(new Vector3(0, 1, 0));

export function rayThrough({ clientX, clientY }: MouseEvent, canvas: HTMLElement, lens: Camera): Raycaster {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const ray = new Raycaster();
  ray.setFromCamera(new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height), lens);
  return ray;
}

export const pointOnBoard = ({ ray }: Raycaster): Vector3 | null => ray.intersectPlane(PLAYING_SURFACE, new Vector3());

export function squareMeant(ray: Raycaster, chessmen: Chessmen, state: BoardState): Square | null {
  const point = pointOnBoard(ray);
  const ground = point && squareUnder(point);
  const body = chessmen.hitBy(ray);
  if (!ground || !body) return ground ?? body;
  return bodyOrGround({ body, ground, offCentre: point.distanceTo(centreOf(ground)) }, state);
}

/** Each square's centre, in pixels from the top left corner of a canvas of this size. */
export function squareCentres(lens: Camera, width: number, height: number): Record<Square, number[]> {
  return Object.fromEntries(
    SQUARES.map((square) => {
      const { x, y } = centreOf(square).project(lens);
      return [square, [Math.round(((1 + x) * width) / 2), Math.round(((1 - y) * height) / 2)]];
    }),
  );
}
