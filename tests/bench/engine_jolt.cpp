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
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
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
    std::vector<Body*> bodies;
    Body* hand = nullptr;

    Body* add(BodyCreationSettings settings) {
        settings.mFriction = FRICTION;
        settings.mAllowSleeping = false;
        Body* const body = system.GetBodyInterface().CreateBody(settings);
        system.GetBodyInterface().AddBody(body->GetID(), EActivation::Activate);
        return body;
    }
};

void add_dynamic(JoltRun& run, const ShapeSettings& shape, gpn_pose place, float mass,
                 const CollisionGroup& group) {
    BodyCreationSettings settings(shape.Create().Get(), to_jolt(place.position),
                                  to_jolt(place.rotation), EMotionType::Dynamic, MOVING);
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = mass;
    settings.mCollisionGroup = group;
    run.bodies.push_back(run.add(settings));
}

void add_bone(JoltRun& run, const bench_bone& bone, const CollisionGroup& group) {
    const CapsuleShapeSettings capsule(0.5F * bone.part.shape.size.y, bone.part.shape.size.x);
    const RotatedTranslatedShapeSettings shape(to_jolt(bone.part.shape_pose.position),
                                               to_jolt(bone.part.shape_pose.rotation),
                                               capsule.Create().Get());
    add_dynamic(run, shape, bone.pose, bone.mass, group);
}

void add_prop(JoltRun& run, const bench_prop& prop) {
    if (prop.shape.type == GPN_SHAPE_BOX) {
        add_dynamic(run, BoxShapeSettings(0.5F * to_jolt(prop.shape.size)), prop.pose, prop.mass,
                    {});
        return;
    }
    ConvexHullShapeSettings hull;
    hull.mMaxConvexRadius = cDefaultConvexRadius;
    for (uint32_t i = 0; i < prop.corner_count; i++) {
        hull.mPoints.push_back(to_jolt(prop.corners[i]));
    }
    add_dynamic(run, hull, prop.pose, prop.mass, {});
}

void add_ground(JoltRun& run) {
    if (run.scene->terrain == nullptr) {
        run.add({new BoxShape(Vec3(200.0F, 1.0F, 200.0F)), Vec3(0.0F, -1.0F, 0.0F),
                 Quat::sIdentity(), EMotionType::Static, FIXED});
        return;
    }
    const gpn_mesh_arrays& arrays = gpn_mesh_get_info(run.scene->terrain)->arrays;
    TriangleList triangles;
    for (const uint32_t* corner = arrays.indices; triangles.size() < arrays.triangle_count;
         corner += 3) {
        triangles.emplace_back(to_jolt(arrays.positions[corner[0]]),
                               to_jolt(arrays.positions[corner[1]]),
                               to_jolt(arrays.positions[corner[2]]));
    }
    run.add({MeshShapeSettings(triangles).Create().Get(), Vec3::sZero(), Quat::sIdentity(),
             EMotionType::Static, FIXED});
}

MotorSettings drive_motor() {
    MotorSettings motor;
    motor.mSpringSettings = {ESpringMode::StiffnessAndDamping, DRIVE_STIFFNESS, DRIVE_DAMPING};
    return motor;
}

TwoBodyConstraint* make_hinge(const bench_bone& bone, Body& parent, Body& child,
                              EMotorState motor) {
    const Quat first = parent.GetRotation() * to_jolt(bone.joint_in_parent.rotation);
    const Quat second = child.GetRotation() * to_jolt(bone.joint_in_bone.rotation);
    HingeConstraintSettings settings;
    settings.mPoint1 = settings.mPoint2 = child.GetPosition();
    settings.mHingeAxis1 = first.RotateAxisX();
    settings.mHingeAxis2 = second.RotateAxisX();
    settings.mNormalAxis1 = first.RotateAxisY();
    settings.mNormalAxis2 = second.RotateAxisY();
    settings.mLimitsMin = -bone.half_twist;
    settings.mLimitsMax = bone.half_twist;
    settings.mMotorSettings = drive_motor();
    auto* const hinge = new HingeConstraint(parent, child, settings);
    hinge->SetMotorState(motor);
    hinge->SetTargetAngle(bone.target.x);
    return hinge;
}

TwoBodyConstraint* make_cone(const bench_bone& bone, Body& parent, Body& child, EMotorState motor) {
    const Quat first = parent.GetRotation() * to_jolt(bone.joint_in_parent.rotation);
    const Quat second = child.GetRotation() * to_jolt(bone.joint_in_bone.rotation);
    SwingTwistConstraintSettings settings;
    settings.mPosition1 = settings.mPosition2 = child.GetPosition();
    settings.mTwistAxis1 = first.RotateAxisX();
    settings.mTwistAxis2 = second.RotateAxisX();
    settings.mPlaneAxis1 = first.RotateAxisZ();
    settings.mPlaneAxis2 = second.RotateAxisZ();
    settings.mPlaneHalfConeAngle = bone.part.limits.swing_y;
    settings.mNormalHalfConeAngle = bone.part.limits.swing_z;
    settings.mTwistMinAngle = -bone.half_twist;
    settings.mTwistMaxAngle = bone.half_twist;
    settings.mSwingMotorSettings = settings.mTwistMotorSettings = drive_motor();
    auto* const cone = new SwingTwistConstraint(parent, child, settings);
    cone->SetSwingMotorState(motor);
    cone->SetTwistMotorState(motor);
    if (motor != EMotorState::Off) {
        cone->SetTargetOrientationCS(to_jolt(bone.target_rotation));
    }
    return cone;
}

void add_joint(JoltRun& run, uint32_t index) {
    const bench_bone& bone = run.scene->bones[index];
    Body& child = *run.bodies[index];
    TwoBodyConstraint* constraint = nullptr;
    if (bone.parent >= 0) {
        const auto make = bone.part.joint == GPN_JOINT_REVOLUTE ? make_hinge : make_cone;
        constraint = make(bone, *run.bodies[static_cast<size_t>(bone.parent)], child,
                          run.scene->driven ? EMotorState::Position : EMotorState::Off);
    } else {
        FixedConstraintSettings pin;
        pin.mAutoDetectPoint = true;
        constraint = pin.Create(Body::sFixedToWorld, child);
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
        if (bones[role].parent >= 0 || run.scene->driven) {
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
        settings.Create(*run.hand, *run.bodies[static_cast<size_t>(run.scene->held_bone)]));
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
    const uint32_t most_bodies = scene->bone_count + scene->prop_count + 128;
    run->system.Init(most_bodies, 0, 16 * most_bodies, 8 * most_bodies, run->trees,
                     *run->tree_filter, run->pairs);
    add_ground(*run);
    for (uint32_t i = 0; i < scene->ragdoll_count; i++) {
        add_ragdoll(*run, i);
    }
    for (uint32_t i = 0; i < scene->prop_count; i++) {
        add_prop(*run, scene->props[i]);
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

void read_bodies(void* world, body_sample* samples) {
    for (const Body* const body : static_cast<JoltRun*>(world)->bodies) {
        const Quat turn = body->GetRotation();
        *samples++ = {
            {from_jolt(body->GetPosition()), {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}},
            from_jolt(body->GetLinearVelocity())};
    }
}

} // namespace

bench_engine engine_jolt(void) {
    return {
        "jolt", create, tick, read_bodies, [](void* world) { delete static_cast<JoltRun*>(world); },
        nullptr};
}
