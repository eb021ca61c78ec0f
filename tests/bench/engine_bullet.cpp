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
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies; // The bones come first.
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

void add_joint(BulletRun& run, uint32_t index) {
    const bench_bone& bone = run.scene->bones[index];
    btRigidBody& parent = *run.bodies[static_cast<size_t>(bone.parent)];
    btRigidBody& child = *run.bodies[index];
    const btTransform in_parent =
        to_bullet(run.scene->bones[bone.parent].part->shape_pose).inverse() *
        to_bullet(bone.joint_in_parent);
    const btTransform in_child =
        to_bullet(bone.part->shape_pose).inverse() * to_bullet(bone.joint_in_bone);
    if (bone.part->joint == GPN_JOINT_REVOLUTE) {
        // Its hinges turn about Z.
        const btTransform z_to_x(btQuaternion(btVector3(0.0F, 1.0F, 0.0F), SIMD_HALF_PI));
        auto* const hinge =
            new btHingeConstraint(parent, child, in_parent * z_to_x, in_child * z_to_x);
        hinge->setLimit(-bone.half_twist, bone.half_twist);
        run.add(hinge);
    } else {
        // Its cone is fixed in the second body.
        auto* const cone = new btConeTwistConstraint(child, parent, in_child, in_parent);
        cone->setLimit(bone.part->limits.swing_z, bone.part->limits.swing_y, bone.half_twist);
        run.add(cone);
    }
}

void add_bone(BulletRun& run, uint32_t index) {
    const bench_bone& bone = run.scene->bones[index];
    btRigidBody* const body =
        run.add(new btCapsuleShape(bone.part->shape.size.x, bone.part->shape.size.y), bone.mass,
                to_bullet(bone.pose) * to_bullet(bone.part->shape_pose));
    const uint32_t role = index % GPN_ROLE_COUNT;
    for (uint32_t other = 0; other < role; other++) {
        if ((bone.skipped_roles >> other & 1U) != 0) {
            body->setIgnoreCollisionCheck(run.bodies[index - role + other].get(), true);
            run.bodies[index - role + other]->setIgnoreCollisionCheck(body, true);
        }
    }
    if (bone.parent >= 0) {
        add_joint(run, index);
    }
}

void* create(const bench_scene* scene) {
    auto* const run = new BulletRun;
    run->scene = scene;
    run->world.setGravity(btVector3(0.0F, -9.81F, 0.0F));
    for (uint32_t i = 0; i < scene->ragdoll_count * GPN_ROLE_COUNT; i++) {
        add_bone(*run, i);
    }
    run->add(new btStaticPlaneShape(btVector3(0.0F, 1.0F, 0.0F), 0.0F), 0.0F,
             btTransform::getIdentity());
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

void read_bones(void* world, bone_state* bones) {
    const auto* const run = static_cast<BulletRun*>(world);
    for (uint32_t i = 0; i < run->scene->ragdoll_count * GPN_ROLE_COUNT; i++) {
        const btTransform place = run->bodies[i]->getWorldTransform() *
                                  to_bullet(run->scene->bones[i].part->shape_pose).inverse();
        const btQuaternion turn = place.getRotation();
        bones[i] = {{from_bullet(place.getOrigin()), {turn.x(), turn.y(), turn.z(), turn.w()}},
                    from_bullet(run->bodies[i]->getLinearVelocity())};
    }
}

} // namespace

bench_engine engine_bullet(void) {
    return {"bullet", create, tick, read_bones,
            [](void* world) { delete static_cast<BulletRun*>(world); }};
}
