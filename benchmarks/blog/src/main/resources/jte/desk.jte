@import com.example.blog.*
@import java.util.List
@param jakarta.servlet.http.HttpServletRequest request
@param List<Link> newestPosts
@param List<Link> mostRead
@param List<Comment> newestComments
@param List<TagCount> tags
@param List<Link> drafts
@param List<Link> published
@template.layout(request = request, newestPosts = newestPosts, mostRead = mostRead, newestComments = newestComments, tags = tags, title = "Your desk", content = @`
  <h1>Your desk</h1>
  <p><a href="/desk/posts">Write a post</a></p>
  <h2>Drafts</h2>
  <ul>
    @for(Link post : drafts)<li><a href="/desk/posts/${post.slug()}">${post.title()}</a></li>@endfor
  </ul>
  <h2>Published</h2>
  <ul>
    @for(Link post : published)<li><a href="/desk/posts/${post.slug()}">${post.title()}</a></li>@endfor
  </ul>
  <form action="/desk/name" method="post">@template.token(request)
    <label>The name that readers see <input name="name" required maxlength="100"></label>
    <button>Change</button>
  </form>
`)
