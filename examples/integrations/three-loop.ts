import * as THREE from 'three';
import { BehaviorManager } from 'ticktree';
import { SpatialBuilder } from 'ticktree/spatial';

const route = [new THREE.Vector3(-2, 0, 0), new THREE.Vector3(2, 0, 0), new THREE.Vector3(0, 0, -3)];
const droneTree = new SpatialBuilder('Drone').patrol(route, { speed: 3, pause: 0.5 }).build();

export const drone = new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.3, 1), new THREE.MeshNormalMaterial());
const scene = new THREE.Scene().add(drone);
const camera = new THREE.PerspectiveCamera(60, 640 / 400);
camera.position.set(0, 3, 4);
camera.lookAt(0, 0, 0);

export const renderer = new THREE.WebGLRenderer();
renderer.setSize(640, 400);
document.body.append(renderer.domElement);

// The tasks change both vectors in place, so moving the agent moves the mesh.
const agent = { position: drone.position, forward: new THREE.Vector3(0, 0, 1) };
const manager = new BehaviorManager();
manager.spawn(droneTree, agent);

const ahead = new THREE.Vector3();
let previous: number | undefined;
renderer.setAnimationLoop((now) => {
  // A hidden tab gets no frames. The cap keeps that gap from arriving as one huge step.
  manager.update(Math.min((now - (previous ?? now)) / 1000, 0.1));
  previous = now;
  drone.lookAt(ahead.addVectors(agent.position, agent.forward));
  renderer.render(scene, camera);
});
