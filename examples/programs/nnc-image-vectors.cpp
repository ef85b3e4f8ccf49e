#include <array>
#include <iostream>
#include <nnc/embed/transformed.hpp>
#include <nnc/io/image_folder.hpp>
#include <nnc/io/vectors.hpp>
#include <nnc/report/table.hpp>
#include <nnc/vision/image_transform.hpp>
#include <string>
#include <string_view>
#include "program.hpp"
#include "scaling_options.hpp"
#include "vector_options.hpp"
#include "warnings.hpp"

int main(int argc, char** argv) {
    Program program("nnc-image-vectors", "Averages per-image features into a vector a word, then reduces and scales.",
                    "nnc-image-vectors --features examples/data/image_features --dimension 4 --out images.bin");
    program.option_defaults()->always_capture_default();
    std::string features, fit_on, out;
    nnc::ImageAveraging averaging;
    nnc::ImageTransform transform;
    program.add_option("--features", features, "A folder of <word>.npy files, with the images along the first axis")
        ->type_name("DIR")
        ->required();
    program.add_option("--out", out, "The vector file to write, in the format of its extension")
        ->type_name("FILE")
        ->required();
    program
        .add_option("--images", averaging.images, "Average the first N images, and leave out words with fewer; 0: all")
        ->type_name("N");
    add_choice(program, "--pooling", averaging.pooling, nnc::pooling_names,
               "Keep each image's whole tensor, or its mean for each channel");
    program.add_option("--dimension", transform.dimension, "Dimensions to keep by PCA, at most; 0: no PCA")
        ->type_name("N")
        ->check(CLI::Range(nnc::Index{0}, nnc::max_dimension));
    add_scaling(program, transform.scaling, "mean-length is that of --vectors, or else 1; range is [-1, 1]");
    program
        .add_option("--fit-on", fit_on, "Fit the PCA and the scaling on this folder, and only apply them to --features")
        ->type_name("DIR");
    const VectorOptions text_vectors(program, "vectors", "Text vectors, whose mean length the image vectors get");

    return program.run(argc, argv, [&] {
        for (const auto& file : nnc::vector_files(out)) program.add_output(file);
        if (text_vectors.given()) {
            nnc::require(transform.scaling.to == nnc::Scaling::mean_length,
                         "--vectors serves only --scaling mean-length");
            transform.scaling.length = nnc::mean_length(text_vectors.read().vectors());
        }
        const auto average = [&](const std::string& folder) {
            auto means = nnc::average_image_folder(folder, averaging, Program::progress());
            warn_of(program, means.too_few, "left out of " + folder + " for having too few images");
            return means.vectors;
        };
        const auto means = average(features);
        const auto fitted = transform.fit(fit_on.empty() ? means : average(fit_on), Program::progress());
        const auto vectors = fit_on.empty() ? fitted.vectors : nnc::transformed(means, fitted.model);
        nnc::write_vectors(out, vectors);

        std::cout << out << ": " << vectors.size() << " words, " << vectors.dimension() << " dimensions";
        if (fitted.model.reduces()) {
            std::cout << " of " << means.dimension() << ", which keep "
                      << nnc::percent_cell(fitted.model.pca.explained()).text << "% of the variance";
        }
        std::cout << '\n';
    });
}
