// Jolt at its default settings, on one thread.
#include "bench/engine.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <memory>
#include <vector>

using namespace JPH;

namespace {

enum : ObjectLayer { FIXED, MOVING, UNSEEN, LAYER_COUNT };

Vec3 to_jolt(gpn_vec3 value) {
    return {value.x, value.y, value.z};
}

Quat to_jolt(gpn_quat value) {
    return Quat(value.x, value.y, value.z, value.w).Normalized();
}

gpn_vec3 from_jolt(Vec3 value) {
    return {value.GetX(), value.GetY(), value.GetZ()};
}

struct JoltRun {
    const bench_scene* scene = nullptr;
    TempAllocatorImpl scratch{256U << 20U};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    BroadPhaseLayerInterfaceTable trees{LAYER_COUNT, 2};
    ObjectLayerPairFilterTable pairs{LAYER_COUNT};
    std::unique_ptr<ObjectVsBroadPhaseLayerFilterTable> tree_filter;
    PhysicsSystem system;
    std::vector<Body*> bones;
    Body* hand = nullptr;

    Body* add(BodyCreationSettings settings) {
        settings.mFriction = FRICTION;
        settings.mAllowSleeping = false;
        Body* const body = system.GetBodyInterface().CreateBody(settings);
        system.GetBodyInterface().AddBody(body->GetID(), EActivation::Activate);
        return body;
    }
};

void add_bone(JoltRun& run, const bench_bone& bone, const CollisionGroup& group) {
    const gpn_vec3 size = bone.part->shape.size;
    const CapsuleShapeSettings capsule(0.5F * size.y, size.x);
    const RotatedTranslatedShapeSettings shape(to_jolt(bone.part->shape_pose.position),
                                               to_jolt(bone.part->shape_pose.rotation),
                                               capsule.Create().Get());
    BodyCreationSettings settings(shape.Create().Get(), to_jolt(bone.pose.position),
                                  to_jolt(bone.pose.rotation), EMotionType::Dynamic, MOVING);
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = bone.mass;
    settings.mCollisionGroup = group;
    run.bones.push_back(run.add(settings));
}

void add_joint(JoltRun& run, uint32_t index) {
    const bench_bone& bone = run.scene->bones[index];
    Body& parent = *run.bones[static_cast<size_t>(bone.parent)];
    Body& child = *run.bones[index];
    const Quat first = parent.GetRotation() * to_jolt(bone.joint_in_parent.rotation);
    const Quat second = child.GetRotation() * to_jolt(bone.joint_in_bone.rotation);
    TwoBodyConstraint* constraint = nullptr;
    if (bone.part->joint == GPN_JOINT_REVOLUTE) {
        HingeConstraintSettings settings;
        settings.mPoint1 = settings.mPoint2 = child.GetPosition();
        settings.mHingeAxis1 = first.RotateAxisX();
        settings.mHingeAxis2 = second.RotateAxisX();
        settings.mNormalAxis1 = first.RotateAxisY();
        settings.mNormalAxis2 = second.RotateAxisY();
        settings.mLimitsMin = -bone.half_twist;
        settings.mLimitsMax = bone.half_twist;
        constraint = settings.Create(parent, child);
    } else {
        SwingTwistConstraintSettings settings;
        settings.mPosition1 = settings.mPosition2 = child.GetPosition();
        settings.mTwistAxis1 = first.RotateAxisX();
        settings.mTwistAxis2 = second.RotateAxisX();
        settings.mPlaneAxis1 = first.RotateAxisZ();
        settings.mPlaneAxis2 = second.RotateAxisZ();
        settings.mPlaneHalfConeAngle = bone.part->limits.swing_y;
        settings.mNormalHalfConeAngle = bone.part->limits.swing_z;
        settings.mTwistMinAngle = -bone.half_twist;
        settings.mTwistMaxAngle = bone.half_twist;
        constraint = settings.Create(parent, child);
    }
    // Joints nearer the hips are solved later, as in Jolt's own ragdolls.
    constraint->SetConstraintPriority(GPN_ROLE_COUNT - index % GPN_ROLE_COUNT);
    run.system.AddConstraint(constraint);
}

void add_ragdoll(JoltRun& run, uint32_t index) {
    const bench_bone* const bones = &run.scene->bones[index * GPN_ROLE_COUNT];
    const Ref<GroupFilterTable> filter = new GroupFilterTable(GPN_ROLE_COUNT);
    for (uint32_t role = 0; role < GPN_ROLE_COUNT; role++) {
        for (uint32_t other = 0; other < role; other++) {
            if ((bones[role].skipped_roles >> other & 1U) != 0) {
                filter->DisableCollision(role, other);
            }
        }
        add_bone(run, bones[role], CollisionGroup(filter, index, role));
        if (bones[role].parent >= 0) {
            add_joint(run, index * GPN_ROLE_COUNT + role);
        }
    }
}

void add_hand(JoltRun& run) {
    const Vec3 point = to_jolt(run.scene->grab_point);
    run.hand =
        run.add({new SphereShape(0.01F), point, Quat::sIdentity(), EMotionType::Kinematic, UNSEEN});
    PointConstraintSettings settings;
    settings.mPoint1 = settings.mPoint2 = point;
    run.system.AddConstraint(
        settings.Create(*run.hand, *run.bones[static_cast<size_t>(run.scene->held_bone)]));
}

void* create(const bench_scene* scene) {
    if (Factory::sInstance == nullptr) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory();
        RegisterTypes();
    }
    auto* const run = new JoltRun;
    run->scene = scene;
    for (ObjectLayer layer = 0; layer < LAYER_COUNT; layer++) {
        run->trees.MapObjectToBroadPhaseLayer(layer, BroadPhaseLayer(layer == MOVING ? 1 : 0));
    }
    run->pairs.EnableCollision(MOVING, MOVING);
    run->pairs.EnableCollision(MOVING, FIXED);
    run->tree_filter = std::make_unique<ObjectVsBroadPhaseLayerFilterTable>(
        run->trees, 2, run->pairs, LAYER_COUNT);
    const uint32_t most_bodies = scene->ragdoll_count * GPN_ROLE_COUNT + 128;
    run->system.Init(most_bodies, 0, 16 * most_bodies, 8 * most_bodies, run->trees,
                     *run->tree_filter, run->pairs);
    run->add({new BoxShape(Vec3(200.0F, 1.0F, 200.0F)), Vec3(0.0F, -1.0F, 0.0F), Quat::sIdentity(),
              EMotionType::Static, FIXED});
    for (uint32_t i = 0; i < scene->ragdoll_count; i++) {
        add_ragdoll(*run, i);
    }
    if (scene->held_bone >= 0) {
        add_hand(*run);
    }
    run->system.OptimizeBroadPhase();
    return run;
}

void tick(void* world, double time) {
    auto* const run = static_cast<JoltRun*>(world);
    if (run->hand != nullptr) {
        run->hand->MoveKinematic(to_jolt(scene_hand_position(run->scene, time)), Quat::sIdentity(),
                                 1.0F / TICK_HZ);
    }
    if (run->system.Update(1.0F / TICK_HZ, 1, &run->scratch, &run->jobs) !=
        EPhysicsUpdateError::None) {
        abort();
    }
}

void read_bones(void* world, bone_state* bones) {
    for (const Body* const body : static_cast<JoltRun*>(world)->bones) {
        const Quat turn = body->GetRotation();
        *bones++ = {
            {from_jolt(body->GetPosition()), {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}},
            from_jolt(body->GetLinearVelocity())};
    }
}

} // namespace

bench_engine engine_jolt(void) {
    return {"jolt", create, tick, read_bones,
            [](void* world) { delete static_cast<JoltRun*>(world); }};
}
