// swift-tools-version: 6.0

import Glibc
import PackageDescription

/// Packed relocations save 400 kB of file and of resident memory. Older glibc cannot load them.
func packing(forGlibcMinor minor: Int32) -> [String] {
    minor >= 36 ? ["-use-ld=lld", "-Xlinker", "-zpack-relative-relocs"] : []
}

/// Read-only relocations, segments aligned to the 64 kB that the kernel maps at a fault, the ID by which
/// packaging tools file debugging information, and no exported symbols, which would keep unused code in.
let layout: [String] = [
    "-zrelro", "-znow", "-zmax-page-size=65536", "--build-id=sha1", "--no-export-dynamic",
].flatMap { ["-Xlinker", $0] }

/// Modules name the libraries to link as for a dynamic build, which leaves out those that FoundationEssentials
/// uses itself. A program without Foundation takes nothing from them.
let indirect: [String] = ["-l_FoundationCollections", "-l_FoundationCShims", "-lswiftSynchronization"]

/// The runtime uses little of libstdc++. Linking that part in saves 70 kB of relocated pages, and loading it.
let staticCxx: [String] = ["-L", Context.packageDirectory + "/packaging/static"]

/// Release programs carry their own Swift runtime, so that users need none.
let standalone: [LinkerSetting] = [
    .unsafeFlags(
        [["-static-stdlib"], staticCxx, indirect, packing(forGlibcMinor: __GLIBC_MINOR__), layout].flatMap {
            $0
        },
        .when(configuration: .release))
]

let package: Package = Package(
    name: "Upright",
    products: [
        .library(name: "Upright", targets: ["Upright"]),
        .library(name: "OrientationCore", targets: ["OrientationCore"]),
        .executable(name: "uprightd", targets: ["uprightd"]),
    ],
    // A build cannot hold two modules of one name, so each of ours has a prefix that no app's will have.
    // A module lists all that it imports, or an incremental build can miss a change.
    targets: [
        .systemLibrary(name: "UprightCLinux"),
        .systemLibrary(name: "UprightCUinput"),
        .systemLibrary(name: "UprightCDBus", pkgConfig: "dbus-1", providers: [.apt(["libdbus-1-dev"])]),
        .systemLibrary(name: "UprightCDRM", pkgConfig: "libdrm", providers: [.apt(["libdrm-dev"])]),
        .systemLibrary(name: "UprightCIIO"),
        .systemLibrary(name: "UprightCUdev", pkgConfig: "libudev", providers: [.apt(["libudev-dev"])]),
        .target(name: "UprightCXcb"),
        .target(name: "UprightCWayland"),
        .target(name: "UprightCObservation", publicHeadersPath: "."),

        .target(name: "UprightText"),
        .target(name: "UprightCommandLine", dependencies: ["UprightLinux", "UprightText"]),
        .target(name: "OrientationCore", dependencies: ["UprightText"]),
        .target(name: "UprightLinux", dependencies: ["UprightCLinux", "UprightText"]),
        .target(name: "UprightDBus", dependencies: ["UprightCDBus", "UprightLinux", "UprightText"]),
        .target(name: "UprightSettings", dependencies: ["OrientationCore", "UprightLinux", "UprightText"]),
        .target(name: "UprightProtocol", dependencies: ["OrientationCore", "UprightDBus", "UprightLinux"]),
        .target(
            name: "UprightModel",
            dependencies: [
                "OrientationCore", "UprightCLinux", "UprightLinux", "UprightSettings", "UprightText",
            ]),
        .target(
            name: "UprightTraces",
            dependencies: ["OrientationCore", "UprightLinux", "UprightModel", "UprightText"]),
        .target(
            name: "UprightHardware",
            dependencies: [
                "OrientationCore", "UprightCIIO", "UprightCUdev", "UprightLinux", "UprightModel",
                "UprightSettings", "UprightText", "UprightTraces",
            ]),
        .target(
            name: "UprightEngine",
            dependencies: [
                "OrientationCore", "UprightDBus", "UprightModel", "UprightProtocol", "UprightSettings",
                "UprightText",
            ]),
        .target(
            name: "UprightService",
            dependencies: [
                "OrientationCore", "UprightCommandLine", "UprightDBus", "UprightEngine", "UprightHardware",
                "UprightLinux",
                "UprightModel", "UprightProtocol", "UprightSettings", "UprightText",
            ]),
        .target(
            name: "UprightClient",
            dependencies: ["OrientationCore", "UprightDBus", "UprightLinux", "UprightProtocol"]),
        .target(
            name: "Upright",
            dependencies: [
                "OrientationCore", "UprightCObservation", "UprightClient", "UprightDBus", "UprightLinux",
                "UprightProtocol", "UprightText",
            ]),
        .target(
            name: "UprightTabletSwitch",
            dependencies: [
                "UprightCUinput", "UprightClient", "UprightCommandLine", "UprightDBus", "UprightHardware",
                "UprightLinux", "UprightProtocol", "UprightText",
            ]),
        .target(
            name: "UprightTools",
            dependencies: [
                "OrientationCore", "UprightCWayland", "UprightCXcb",
                "UprightClient", "UprightCommandLine", "UprightDBus", "UprightHardware",
                "UprightLinux", "UprightModel", "UprightProtocol", "UprightSettings", "UprightTabletSwitch",
                "UprightText", "UprightTraces",
            ]),

        .executableTarget(name: "uprightd", dependencies: ["UprightService"], linkerSettings: standalone),
        .executableTarget(name: "uprightctl", dependencies: ["UprightTools"], linkerSettings: standalone),
        .executableTarget(name: "monitor-sensor", dependencies: ["UprightTools"], linkerSettings: standalone),
        .executableTarget(
            name: "upright-tablet-switch", dependencies: ["UprightTabletSwitch"], linkerSettings: standalone),
        .executableTarget(
            name: "upright-panel",
            dependencies: [
                "UprightCDRM", "UprightCommandLine", "UprightLinux", "UprightProtocol", "UprightText",
            ], linkerSettings: standalone),
        .executableTarget(name: "upright-grid", dependencies: ["Upright"], path: "Examples/upright-grid"),
        .executableTarget(
            name: "generate-manuals", dependencies: ["UprightService", "UprightTools"],
            path: "packaging/generate-manuals"),

        .target(name: "UprightFixtures", dependencies: ["UprightLinux"], path: "Tests/Fixtures"),
        .target(name: "UprightFuzzTargets", dependencies: ["UprightTraces"], path: "Tests/Fuzz/Targets"),
        .target(
            name: "UprightSimulation",
            dependencies: [
                "OrientationCore", "UprightDBus", "UprightEngine", "UprightFixtures", "UprightModel",
                "UprightProtocol", "UprightSettings",
            ], path: "Tests/Simulation/World"),
        .executableTarget(
            name: "simulate", dependencies: ["UprightSimulation"], path: "Tests/Simulation/simulate"),
        .executableTarget(name: "library-probe", dependencies: ["Upright"], path: "Tests/LibraryProbe"),
        .testTarget(name: "UprightEngineTests", dependencies: ["UprightFixtures", "UprightSimulation"]),
        .testTarget(name: "FuzzTests", dependencies: ["UprightFixtures", "UprightFuzzTargets"]),
    ]
        + [
            "OrientationCore", "Upright", "UprightCommandLine", "UprightDBus", "UprightHardware",
            "UprightLinux",
            "UprightModel", "UprightProtocol", "UprightSettings", "UprightText",
            "UprightTools",
            "UprightTraces",
        ].map { .testTarget(name: $0 + "Tests", dependencies: ["UprightFixtures", .target(name: $0)]) },
    swiftLanguageModes: [.v6]
)
