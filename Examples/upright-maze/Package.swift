// swift-tools-version: 6.0

import PackageDescription

// A package of its own, so that Upright builds without GTK.
let package: Package = Package(
    name: "upright-maze",
    dependencies: [.package(name: "Upright", path: "../..")],
    targets: [
        .systemLibrary(name: "CGtk", pkgConfig: "gtk4", providers: [.apt(["libgtk-4-dev"])]),
        .executableTarget(
            name: "upright-maze", dependencies: ["CGtk", .product(name: "Upright", package: "Upright")]),
    ]
)
