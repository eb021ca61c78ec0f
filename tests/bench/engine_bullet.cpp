// Bullet's rigid bodies at their default settings.
#include "bench/engine.h"

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

namespace {

btVector3 to_bullet(gpn_vec3 value) {
    return {value.x, value.y, value.z};
}

btTransform to_bullet(gpn_pose value) {
    const gpn_quat turn = value.rotation;
    return btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), to_bullet(value.position));
}

gpn_vec3 from_bullet(const btVector3& value) {
    return {value.x(), value.y(), value.z()};
}

// A Bullet body's frame is that of its shape.
struct BulletRun {
    const bench_scene* scene = nullptr;
    btTriangleMesh triangles;
    std::vector<btTransform> shape_poses; // In the scene's frame for each body.
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies; // In the scene's order, then the ground.
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    btPoint2PointConstraint* grab = nullptr;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};

    btRigidBody* add(btCollisionShape* shape, float mass, const btTransform& place) {
        shapes.emplace_back(shape);
        btVector3 inertia(0.0F, 0.0F, 0.0F);
        if (mass > 0.0F) {
            shape->calculateLocalInertia(mass, inertia);
        }
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
        info.m_startWorldTransform = place;
        // Bullet multiplies the two bodies' values.
        info.m_friction = btSqrt(FRICTION);
        bodies.push_back(std::make_unique<btRigidBody>(info));
        if (mass > 0.0F) {
            bodies.back()->setActivationState(DISABLE_DEACTIVATION);
        }
        world.addRigidBody(bodies.back().get());
        return bodies.back().get();
    }

    void add(btTypedConstraint* joint) {
        joints.emplace_back(joint);
        world.addConstraint(joint);
    }
};

// Its cone and hinge have no springs, so a second constraint drives the joint.
void add_drive(BulletRun& run, btRigidBody& parent, btRigidBody& child, const btTransform& target,
               const btTransform& in_child) {
    auto* const drive = new btGeneric6DofSpring2Constraint(parent, child, target, in_child);
    for (int axis = 0; axis < 6; axis++) {
        drive->setLimit(axis, 1.0F, -1.0F);
        drive->enableSpring(axis, axis >= 3);
        drive->setStiffness(axis, DRIVE_STIFFNESS);
        drive->setDamping(axis, DRIVE_DAMPING);
    }
    run.add(drive);
}

void add_joint(BulletRun& run, uint32_t index) {
    const bench_bone& bone = run.scene->bones[index];
    btRigidBody& parent = *run.bodies[static_cast<size_t>(bone.parent)];
    btRigidBody& child = *run.bodies[index];
    const btTransform in_parent =
        to_bullet(run.scene->bones[bone.parent].part.shape_pose).inverse() *
        to_bullet(bone.joint_in_parent);
    const btTransform in_child =
        to_bullet(bone.part.shape_pose).inverse() * to_bullet(bone.joint_in_bone);
    if (run.scene->driven) {
        add_drive(run, parent, child, in_parent * to_bullet(gpn_pose{{}, bone.target_rotation}),
                  in_child);
    }
    if (bone.part.joint == GPN_JOINT_REVOLUTE) {
        // Its hinges turn about Z.
        const btTransform z_to_x(btQuaternion(btVector3(0.0F, 1.0F, 0.0F), SIMD_HALF_PI));
        auto* const hinge =
            new btHingeConstraint(parent, child, in_parent * z_to_x, in_child * z_to_x);
        hinge->setLimit(-bone.half_twist, bone.half_twist);
        run.add(hinge);
    } else {
        // Its cone is fixed in the second body.
        auto* const cone = new btConeTwistConstraint(child, parent, in_child, in_parent);
        cone->setLimit(bone.part.limits.swing_z, bone.part.limits.swing_y, bone.half_twist);
        run.add(cone);
    }
}

void add_bone(BulletRun& run, uint32_t index) {
    const bench_bone& bone = run.scene->bones[index];
    btRigidBody* const body =
        run.add(new btCapsuleShape(bone.part.shape.size.x, bone.part.shape.size.y), bone.mass,
                to_bullet(bone.pose) * to_bullet(bone.part.shape_pose));
    const uint32_t role = index % GPN_ROLE_COUNT;
    for (uint32_t other = 0; other < role; other++) {
        if ((bone.skipped_roles >> other & 1U) != 0) {
            body->setIgnoreCollisionCheck(run.bodies[index - role + other].get(), true);
            run.bodies[index - role + other]->setIgnoreCollisionCheck(body, true);
        }
    }
    if (bone.parent >= 0) {
        add_joint(run, index);
    } else if (run.scene->driven) {
        run.add(new btFixedConstraint(*body, btTypedConstraint::getFixedBody(),
                                      btTransform::getIdentity(), body->getWorldTransform()));
    }
    run.shape_poses.push_back(to_bullet(bone.part.shape_pose));
}

void add_prop(BulletRun& run, const bench_prop& prop) {
    btTransform center = btTransform::getIdentity();
    btCollisionShape* shape = nullptr;
    if (prop.shape.type == GPN_SHAPE_BOX) {
        shape = new btBoxShape(0.5F * to_bullet(prop.shape.size));
    } else {
        center.setOrigin(to_bullet(gpn_mesh_get_info(prop.shape.mesh)->center_of_mass));
        auto* const hull = new btConvexHullShape;
        hull->setMargin(0.002F);
        for (uint32_t i = 0; i < prop.corner_count; i++) {
            hull->addPoint(to_bullet(prop.corners[i]) - center.getOrigin());
        }
        shape = hull;
    }
    run.add(shape, prop.mass, to_bullet(prop.pose) * center);
    run.shape_poses.push_back(center);
}

btCollisionShape* make_ground(BulletRun& run) {
    if (run.scene->terrain == nullptr) {
        return new btStaticPlaneShape(btVector3(0.0F, 1.0F, 0.0F), 0.0F);
    }
    const gpn_mesh_arrays& arrays = gpn_mesh_get_info(run.scene->terrain)->arrays;
    for (uint32_t i = 0; i < 3 * arrays.triangle_count; i += 3) {
        run.triangles.addTriangle(to_bullet(arrays.positions[arrays.indices[i]]),
                                  to_bullet(arrays.positions[arrays.indices[i + 1]]),
                                  to_bullet(arrays.positions[arrays.indices[i + 2]]));
    }
    return new btBvhTriangleMeshShape(&run.triangles, true);
}

void* create(const bench_scene* scene) {
    auto* const run = new BulletRun;
    run->scene = scene;
    run->world.setGravity(btVector3(0.0F, -9.81F, 0.0F));
    for (uint32_t i = 0; i < scene->bone_count; i++) {
        add_bone(*run, i);
    }
    for (uint32_t i = 0; i < scene->prop_count; i++) {
        add_prop(*run, scene->props[i]);
    }
    run->add(make_ground(*run), 0.0F, btTransform::getIdentity());
    if (scene->held_bone >= 0) {
        btRigidBody& held = *run->bodies[static_cast<size_t>(scene->held_bone)];
        run->grab = new btPoint2PointConstraint(
            held, held.getWorldTransform().invXform(to_bullet(scene->grab_point)));
        run->add(run->grab);
    }
    return run;
}

void tick(void* world, double time) {
    auto* const run = static_cast<BulletRun*>(world);
    if (run->grab != nullptr) {
        run->grab->setPivotB(to_bullet(scene_hand_position(run->scene, time)));
    }
    run->world.stepSimulation(1.0F / TICK_HZ, 0);
}

void read_bodies(void* world, body_sample* samples) {
    const auto* const run = static_cast<BulletRun*>(world);
    for (size_t i = 0; i < run->shape_poses.size(); i++) {
        const btTransform place =
            run->bodies[i]->getWorldTransform() * run->shape_poses[i].inverse();
        const btQuaternion turn = place.getRotation();
        samples[i] = {{from_bullet(place.getOrigin()), {turn.x(), turn.y(), turn.z(), turn.w()}},
                      from_bullet(run->bodies[i]->getLinearVelocity())};
    }
}

} // namespace

bench_engine engine_bullet(void) {
    return {"bullet",
            create,
            tick,
            read_bodies,
            [](void* world) { delete static_cast<BulletRun*>(world); },
            nullptr};
}
