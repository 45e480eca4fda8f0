import { DoubleSide, type IUniform, Mesh, PlaneGeometry, ShaderMaterial } from "three";

const VERTEX = `
varying vec2 at;
void main() {
  at = vec2(uv.x, 1. - uv.y);
  gl_Position = vec4(position.xy, .99999, 1.);
}`;

/** A mesh that fills the screen, behind all else. Its shader gets `at`, 0 to 1 from the top left. */
export function screenMesh(
  fragmentShader: string,
  uniforms: Record<string, IUniform>,
): Mesh<PlaneGeometry, ShaderMaterial> {
  const mesh = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader,
      uniforms,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    }),
  );
  mesh.frustumCulled = false;
  return mesh;
}
