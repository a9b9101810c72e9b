@import com.example.blog.*
@import java.util.List
@param jakarta.servlet.http.HttpServletRequest request
@param List<Link> newestPosts
@param List<Link> mostRead
@param List<Comment> newestComments
@param List<TagCount> tags
@param String tag
@param Listing listing
@template.layout(request = request, newestPosts = newestPosts, mostRead = mostRead, newestComments = newestComments, tags = tags, title = tag == null ? "Small Rooms" : tag, content = @`
  <h1>${tag == null ? "All posts" : "Posts about " + tag}</h1>
  @for(Teaser post : listing.posts())<article>
    <h2><a href="/posts/${post.slug()}">${post.title()}</a></h2>
    <p class="about">
      <span>${post.authorName()}</span>
      @template.day(post.written())
      <span>Comments: ${post.comments()}</span>
    </p>
    <p>${post.summary()}</p>
  </article>@endfor
  <nav>
    @if(listing.number() > 1)<a href="?page=${listing.number() - 1}">Newer</a>@endif
    <span>Page ${listing.number()} of ${listing.pages()}</span>
    @if(listing.number() < listing.pages())<a href="?page=${listing.number() + 1}">Older</a>@endif
  </nav>
`)
