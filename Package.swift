// swift-tools-version: 6.0

import PackageDescription

let package: Package = Package(
    name: "Upright",
    products: [
        .library(name: "OrientationCore", targets: ["OrientationCore"])
    ],
    targets: [
        .target(name: "OrientationCore")
    ],
    swiftLanguageModes: [.v6]
)
